title: People
noun: person
label: name
one_to_one: true
lexicon_file: person_tokens.yaml

fields:
  given_name: {label: Given name, kind: text}
  middle_name: {label: Middle name, kind: text}
  surname: {label: Surname, kind: text}
  name: {label: Full name, kind: name, required: true, identifying: true, made_from: [given_name, middle_name, surname]}
  birth_date: {label: Date of birth, kind: text, identifying: true}
  sex: {label: Sex, kind: category}
  house_number: {label: House number, kind: code}
  address: {label: Address, kind: text}
  city: {label: Town, kind: category}
  postcode: {label: Postcode, kind: code}
  admin1: {label: State or region, kind: category}
  phone: {label: Phone, kind: phone}
  email: {label: E-mail, kind: text}
  identity_number: {label: Identity number, kind: code, identifying: true}

# The parts of an address go together, and a household shares them all, so each is worth less than its rarity.
similarities:
  name: {by: [person_name, no_other_name], values: 200, against: 4, vouches: true}
  birth_date: {by: [date], values: 10000, proposes: true, vouches: true}
  sex: {by: [exact], values: 2, against: 4}
  house of house_number+address: {by: [slips], lexicon: address, values: 50, worth: 0.8, against: 1.5}
  street of house_number+address: {by: [slips, near_words], lexicon: address, worth: 0.8, against: 2}
  city: {by: [slips], lexicon: address, values: 20, worth: 0.7, against: 2}
  postcode: {by: [slips], values: 50, worth: 0.7, against: 2}
  admin1: {by: [slips], lexicon: address, values: 5, worth: 0.5}
  phone: {by: [phone], proposes: true}
  email: {by: [email], proposes: true}
  identity_number: {by: [exact], values: 100000, worth: 1.3, against: 4, proposes: true, vouches: true}

search:
  name: {}
  name+birth_date+house_number+address+city+postcode: {label: all fields, nearest: 4}

holds:
  - {reason: code, differs: identity_number.exact}
  - {differs: sex.exact}
  # Twins share a surname, a birthday and an address.
  - {differs: name.no_other_name, unless: {identity_number.exact: 1}}
  # A name alone may be a namesake's.
  - needs_any:
      {birth_date.date: 0.7, street.slips: 0.8, street.near_words: 0.8, postcode.slips: 1, phone.phone: 0.9,
       email.email: 1, identity_number.exact: 1}
  # An address and a surname alone may be a relative's.
  - needs_any: {name.person_name: 0.6, birth_date.date: 0.7, email.email: 1, identity_number.exact: 1}

advice:
  uncertain: A date of birth, a phone number or an identity number that both records share would settle it.
  unconfirmed: They may be namesakes or relatives. A date of birth or an identity number would settle it.
