# Boost's counterparts of the standard vocabulary types.
version: 1
namespaces: [boost]
opaque: [boost::variant2, boost::scope, boost::container, boost::outcome_v2]

types:
  - {role: optional, names: [optional, system::result, outcome_v2::basic_result]}
  - {role: empty-tag, names: [none_t, outcome_v2::failure_type]}
  - {role: variant, name: variant2::variant}
  - {role: shared-pointer, names: [shared_ptr, intrusive_ptr]}
  - {role: view, names: [basic_string_view, core::basic_string_view, span]}
  - {role: scope-guard, names: [scope::scope_exit, scope::defer_guard]}
  - role: container
    keeps: nothing
    names: [container::vector, container::small_vector, container::static_vector,
            container::flat_set, unordered::unordered_flat_set, circular_buffer]
  - role: container
    keeps: nothing
    keyed: true
    names: [container::flat_map, unordered::unordered_flat_map]
  - role: container
    keeps: references
    names: [container::deque, unordered::unordered_set, unordered::unordered_node_set]
  - role: container
    keeps: references
    keyed: true
    names: [unordered::unordered_map, unordered::unordered_node_map]
  - {role: container, names: [container::list, intrusive::list, intrusive::set]}

functions:
  - {role: make, name: make_shared}
  - {role: address, name: enable_shared_from_this::shared_from_this}
  - {of: optional, role: content, name: assume_value}
  - {role: get, name: variant2::get, checked: true}
  - {role: get-if, name: variant2::get_if}
  - {role: holds, name: variant2::holds_alternative}
  - {role: visit, name: variant2::visit}
  - {role: value, name: variant2::variant::index}

fixes:
  - {kind: share, of: [enable_shared_from_this], write: shared_from_this()}
