title: Addresses
noun: address
label: address
one_to_one: true
lexicon_file: address_tokens.yaml

fields:
  flat: {label: Flat, kind: text, identifying: true}
  house_number: {label: House number, kind: text, identifying: true}
  address: {label: Address, kind: name, required: true, identifying: true}
  city: {label: Town, kind: category, identifying: true}
  admin1: {label: State or region, kind: category}
  postcode: {label: Postcode, kind: code}
  latitude: {label: Latitude, kind: latitude}
  longitude: {label: Longitude, kind: longitude}

similarities:
  street of house_number+address: {by: [near_words, qualifiers, kinds], values: 50, against: 10, vouches: true}
  house of house_number+address: {by: [exact], values: 30, against: 7, one_sided: true}
  premises of house_number+address: {by: [exact], worth: 0.4, against: 0, proposes: true, vouches: true}
  flat of flat+house_number+address: {by: [exact], values: 5, against: 5}
  locality of address+city: {by: [contained_words, near_words], values: 10, worth: 0.6, against: 15}
  admin1: {by: [levenshtein], values: 3, worth: 0.5}
  postcode: {by: [slips], values: 50, worth: 0.6, against: 4}
  latitude+longitude: {by: [distance], label: Distance, values: 50, worth: 0.6}

search:
  house_number+address: {label: address}
  flat+house_number+address+city+postcode: {label: all fields}

holds:
  - {reason: house_number, differs: house.exact}
  - {reason: flat_number, differs: flat.exact}
  - {differs: street.qualifiers, below: 1}
  - {differs: street.kinds}
  - {differs: house.both}
  - needs_any: {street.near_words: 0.7, premises.exact: 1}
  # A street without a number is one address only where nothing else differs.
  - needs_any: {house.exact: 1, locality.near_words: 1, postcode.slips: 1}

advice:
  uncertain: A postcode or a town that both records share would settle it.
  unconfirmed: A house number or a postcode that agrees would settle it.
