version: 1
namespaces: [app]

types:
  - {role: none, name: fiber_mutex}
  - {role: task, name: ticket, start: eager, drop: detaches}
  - {role: task, name: memo, await: repeatable}

functions:
  - {role: operation, name: tube::peek}
  - {role: operation, name: tube::read_record, grade: partial, direction: read}
  - role: race
    name: race
    outcome: index
    advice:
      - {needs: keep_losers, text: "use 'keep_losers', which this version lacks"}
      - {needs: tube::peek, text: "race 'peek', and read once it has won"}
