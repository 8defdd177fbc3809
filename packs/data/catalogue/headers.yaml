# What the columns are called. The sections are those of place/headers.yaml.
filler: [of, the, de, du, des, la, le, d]
subjects: [person, contributor, author, creator]
naming: [name, nom, nome, nombre]

synonyms:
  id: [uid, identifier, unique id, record id, rec id, uuid, ref, reference]
  name: [heading, personal name, contributor]
  roles: [role, relator]
  title: [work, work title]
  attribution: [statement responsibility, responsibility]
  provision: [publisher, imprint, publication]
  subjects: [subject, subject headings, topics]
  genres: [genre, form]
