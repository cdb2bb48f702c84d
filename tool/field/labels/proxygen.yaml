# Model-labelled. No maintainer of the project has confirmed a label.
project: facebook/proxygen
commit: 0f78fec63334598a31409296a430714ad72f69ab
findings: []
