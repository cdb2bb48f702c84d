version: 1
functions:
  - {role: race, name: any_of, losers: cancelled}
  - {role: race, name: any_of, specialized: mode::leave_the_rest, losers: detached}
  - {role: timeout, name: or_error, work: 1, outcome: error}
  - {role: invoke, name: invoke_and_keep, work: 0, keeps: true}
  - {role: race, name: first_of, lent: kept}
