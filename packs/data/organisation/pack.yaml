title: Organisations
noun: organisation
label: name
one_to_one: true
review_at: 0.02  # organisations move, so a namesake at another address is worth a look
lexicon_file: organisation_tokens.yaml

fields:
  name: {label: Name, kind: name, required: true, identifying: true}
  address: {label: Address, kind: text, identifying: true}
  city: {label: Town, kind: category}
  postcode: {label: Postcode, kind: code}
  country: {label: Country, kind: category}
  phone: {label: Phone, kind: phone}
  email: {label: E-mail, kind: text}
  website: {label: Web site, kind: text}
  registration: {label: Registration number, kind: code, identifying: true}

similarities:
  name: {by: [near_words, legal_name, contained_words, acronym], most: 9, against: 3, vouches: true}
  premises of address: {by: [exact], lexicon: address, worth: 0.6, against: 0.5, proposes: true, vouches: true}
  street of address: {by: [near_words], lexicon: address, values: 200, worth: 0.4, against: 2}
  house of address: {by: [slips], lexicon: address, values: 50, worth: 0.3, against: 1.5}
  city: {by: [levenshtein], values: 10, worth: 0.5, against: 1.5}
  postcode: {by: [slips], values: 50, worth: 0.3, against: 1}
  country: {by: [exact], values: 2, worth: 0.5, habits: true}
  phone: {by: [phone], worth: 0.7, proposes: true}
  email: {by: [domain], worth: 0.7, proposes: true}
  website: {by: [domain], worth: 0.7, proposes: true}
  email~website: {by: [domain], worth: 0.3, against: 0}
  registration: {by: [exact], values: 100000, worth: 1.3, against: 4, proposes: true, vouches: true}

search:
  name: {nearest: 6}
  name+address+city: {label: name and address}

holds:
  - {reason: code, differs: registration.exact}
  # A word more or less may be a subsidiary or a namesake, unless something other than the name agrees.
  - needs_any:
      {name.legal_name: 0.9, premises.exact: 1, phone.phone: 0.9, email.domain: 1, website.domain: 1,
       email~website.domain: 1, registration.exact: 1}
  # Several organisations may share a building.
  - needs_any:
      {name.contained_words: 0.1, name.near_words: 0.2, name.legal_name: 0.9, name.acronym: 1, phone.phone: 0.9,
       email.domain: 1, website.domain: 1, registration.exact: 1}

advice:
  uncertain: A registration number, an address or a phone number that both records share would settle it.
  unconfirmed: One may be a branch, a subsidiary or a namesake. A registration number or an address would settle it.
