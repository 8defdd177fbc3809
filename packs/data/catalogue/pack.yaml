title: Names in a catalogue
noun: contributor
label: name
one_to_one: false
review_at: 0.04  # a namesake is worth a look, and one question settles two whole groups
lexicon_file: catalogue_tokens.yaml

fields:
  name: {label: Name, kind: name, required: true, identifying: true}
  roles: {label: Roles, kind: category}
  title: {label: Title, kind: text, identifying: true}
  attribution: {label: Statement of responsibility, kind: text}
  provision: {label: Publisher and date, kind: text}
  subjects: {label: Subjects, kind: text}
  genres: {label: Genres, kind: text}

similarities:
  letters of name: {by: [person_name], values: 30, worth: 0.5, against: 8, vouches: true}
  years of name: {by: [contained_words], values: 100, against: 6, imputes: true}
  title: {by: [rare_words], worth: 0.6, against: 0.5, with_encoder: true, interacts: [letters.person_name]}
  attribution: {by: [rare_words], worth: 0.2, against: 0.3, with_encoder: true, imputes: true}
  provision: {by: [rare_words], worth: 0.4, against: 0.5, with_encoder: true, imputes: true}
  subjects:
    {by: [rare_words], worth: 0.6, against: 1, with_encoder: true, imputes: true,
     interacts: [letters.person_name, title.rare_words]}
  genres: {by: [rare_words], values: 20, worth: 0.3, against: 0.3, with_encoder: true, imputes: true}
  roles: {by: [rare_words], values: 3, worth: 0.3, against: 0.3, with_encoder: true}
  title+subjects+genres+attribution+provision:
    {by: [ngrams], label: Whole record, worth: 0, against: 0, with_encoder: true,
     interacts: [letters.person_name]}

search:
  name: {nearest: 8}
  name+title+attribution+provision+subjects: {label: all fields, nearest: 8}

holds:
  - {differs: years.contained_words, below: 0.3}
  # Two contributors to one title agree in everything but their names.
  - needs_any: {letters.person_name: 0.75}
  # A name alone may be a namesake's.
  - needs_any:
      {years.contained_words: 0.3, title.rare_words: 0.1, subjects.rare_words: 0.1, provision.rare_words: 0.1}

advice:
  uncertain: Years of birth and death, or a work that both records name, would settle it.
  unconfirmed: They may be namesakes, or two contributors to one work. Years of birth and death would settle it.
