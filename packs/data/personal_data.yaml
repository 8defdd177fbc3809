# What counts as personal data in a question, and the statute that governs it. This is a pointer, not legal advice.
#   regions  ISO 3166 codes, as phone numbers and the endings of e-mail addresses have them
#   box      south, west, north, east. A list whose points lie there is taken to be of that place.
#   ids      `pattern` is a regular expression. With `after`, the number counts only behind one of those words.
jurisdictions:
  - name: Nigeria
    statute: Nigeria Data Protection Act, 2023
    regions: [NG]
    box: [4.2, 2.6, 13.9, 14.7]
    ids:
      - {name: National Identification Number, after: [nin], pattern: '\d(?:[ -]?\d){10}'}
      - {name: Bank Verification Number, after: [bvn], pattern: '\d(?:[ -]?\d){10}'}
      - {name: National Identification Number, pattern: '[1-9]\d{10}'}
  - name: Kenya
    statute: Data Protection Act, No. 24 of 2019
    regions: [KE]
    box: [-4.7, 34.4, 4.6, 41.9]
    ids:
      - {name: National identity card number, after: [id, kitambulisho, maisha namba, huduma namba], pattern: '\d{7,9}'}
      - {name: KRA PIN of a person, pattern: 'A\d{9}[A-Z]'}
  - name: Ghana
    statute: Data Protection Act, 2012 (Act 843)
    regions: [GH]
    box: [4.7, -3.3, 11.2, 0.7]
    ids:
      - {name: Ghana Card number, pattern: 'GHA[ -]?\d{9}[ -]?\d'}
  - name: South Africa
    statute: Protection of Personal Information Act 4 of 2013
    regions: [ZA]
    box: [-34.9, 16.4, -25.0, 32.9]
    ids:
      # It begins with a date of birth. The check digit is not tested, since a mistyped number is still personal.
      - {name: Identity number, pattern: '\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])[ -]?\d{4}[ -]?[012]\d[ -]?\d'}
  - name: European Union
    statute: General Data Protection Regulation, (EU) 2016/679
    regions: [AT, BE, BG, CY, CZ, DE, DK, EE, ES, EU, FI, FR, GR, HR, HU, IE, IT, LT, LU, LV, MT, NL, PL, PT, RO, SE, SI, SK]
    ids:
      - {name: Spanish DNI or NIE, pattern: '(?:\d{8}|[XYZ]-?\d{7})-?[A-Z]'}
      - {name: Italian fiscal code, pattern: '[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]'}
      - {name: French social security number, pattern: '[12] ?\d\d ?[01]\d ?(?:\d\d|2[AB]) ?\d{3} ?\d{3} ?\d\d'}
      - {name: Belgian national register number, pattern: '\d\d\.\d\d\.\d\d-\d{3}\.\d\d'}
      - {name: Polish PESEL, after: [pesel], pattern: '\d{11}'}
      - {name: Dutch citizen service number, after: [bsn], pattern: '\d(?:[ .]?\d){7,8}'}
      - {name: German tax identification number, after: [steuer-id, steueridentifikationsnummer, idnr], pattern: '\d(?: ?\d){10}'}

# Behind these words, a number is an identity number of whatever country.
id_words: [national id, id card, identity, passport, nin, cni, nida]
phone_words: [tel, telephone, téléphone, tél, phone, ph, mobile, mob, cell, call, whatsapp, contact, simu, telefone]
