# Model-labelled. No maintainer of the project has confirmed a label.
project: capnproto/capnproto
commit: 2c2709587d32475ff6b9e88385f460f45249a064
findings: []
