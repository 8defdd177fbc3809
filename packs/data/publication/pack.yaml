title: Publications
noun: publication
label: title
one_to_one: true
lexicon_file: publication_tokens.yaml

fields:
  title: {label: Title, kind: name, required: true, identifying: true}
  authors: {label: Authors, kind: text, identifying: true}
  venue: {label: Journal or conference, kind: category}
  year: {label: Year, kind: code}
  doi: {label: DOI, kind: code, identifying: true}

similarities:
  title: {by: [ngrams, contained_words, numbers], worth: 1, against: 7, vouches: true, with_encoder: true}
  authors: {by: [rare_words, contained_words], worth: 0.6, against: 4}
  venue: {by: [ngrams], values: 10, worth: 0.3, against: 0.5, habits: true}
  year: {by: [exact], values: 15, against: 4}
  doi: {by: [exact], values: 100000, worth: 1.3, against: 4, proposes: true, vouches: true}

search:
  title: {}
  title+authors+year: {label: title and authors}

holds:
  - {reason: code, differs: doi.exact}

advice:
  uncertain: A DOI, or the volume and pages, would settle it.
  rival: "Look for what tells the candidates apart: the year, the issue or the authors."
