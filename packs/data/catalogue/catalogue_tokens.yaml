# Short forms that cataloguers use, and the words that most catalogue records have.
abbreviations:
  - {token: bros, expands_to: brothers}
  - {token: chas, expands_to: charles}
  - {token: co, expands_to: company}
  - {token: dept, expands_to: department}
  - {token: ed, expands_to: edition}
  - {token: geo, expands_to: george}
  - {token: illus, expands_to: illustrated}
  - {token: jas, expands_to: james}
  - {token: pub, expands_to: publishing}
  - {token: robt, expands_to: robert}
  - {token: thos, expands_to: thomas}
  - {token: univ, expands_to: university}
  - {token: vol, expands_to: volume}
  - {token: wm, expands_to: william}
generic_tokens:
  - company
  - edited
  - edition
  - identified
  - press
  - printed
  - published
  - publisher
  - publishing
  - sold
  - translated
  - volume
filler_tokens:
  - an
  - and
  - approximately
  - at
  - by
  - das
  - de
  - der
  - des
  - die
  - du
  - et
  - for
  - from
  - in
  - la
  - le
  - not
  - of
  - 'on'
  - sir
  - the
  - to
  - und
  - with
spelling_variants: []
qualifiers: []
area_words: []
area_aliases: []
distinct_areas: []
