title: Places
noun: place
label: name
one_to_one: true
lexicon_file: place_tokens.yaml

fields:
  name: {label: Name, kind: name, required: true, identifying: true}
  other_names: {label: Other names, kind: names}
  type: {label: Type, kind: category}
  country: {label: Country, kind: area, identifying: true}
  admin1: {label: State or region, kind: area, identifying: true}
  admin2: {label: District, kind: area, identifying: true}
  admin3: {label: Ward, kind: area}
  latitude: {label: Latitude, kind: latitude, identifying: true}
  longitude: {label: Longitude, kind: longitude, identifying: true}
  dropped_point: {label: Unusable point, kind: dropped_point}
  address: {label: Address, kind: text}
  postcode: {label: Postcode, kind: code}
  phone: {label: Phone, kind: phone}
  code: {label: Facility code, kind: code, identifying: true}

comparisons:
  - {kind: name, placed_by: [country, admin1, admin2, admin3, address]}
  - {kind: qualifiers}
  - {kind: type, field: type}
  - {kind: areas, reliable: [country, admin1, admin2]}
  - {kind: point}
  - {kind: address, field: address}
  - {kind: exact, field: postcode}
  - {kind: phone, field: phone}
  - {kind: code, field: code}

# Where several apply, the first is given as the reason.
holds: [code, status, numeral, direction, part, too_far, area, unusable_point, gate]

advice:
  uncertain: A code, a phone number or a point that both records share would settle it.
  rival: "Look for what tells the candidates apart: the ward, the type or the point."
  code: Check in the register whether the place was given a new code.
