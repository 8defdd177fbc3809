# What the columns are called. The sections are those of place/headers.yaml.
filler: [of, the, de, du, des, la, le, d]
subjects: [publication, article, paper, document]
naming: [name, nom, nome, nombre]

synonyms:
  id: [uid, identifier, unique id, record id, rec id, uuid, ref, code]
  title: [titre, titulo]
  authors: [author, author names, creator, creators, auteurs]
  venue: [journal, conference, source, source title, booktitle, published in]
  year: [pub year, year published, annee, ano]
  doi: [doi]
