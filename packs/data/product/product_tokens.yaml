# Short forms of colours, editions and dosage forms, as price lists write them.
abbreviations:
  - {token: amp, expands_to: ampoule}
  - {token: blk, expands_to: black}
  - {token: btl, expands_to: bottle}
  - {token: cap, expands_to: capsule}
  - {token: caps, expands_to: capsule}
  - {token: dlx, expands_to: deluxe}
  - {token: ed, expands_to: edition}
  - {token: inj, expands_to: injection}
  - {token: oint, expands_to: ointment}
  - {token: pk, expands_to: pack}
  - {token: prem, expands_to: premium}
  - {token: pro, expands_to: professional}
  - {token: slv, expands_to: silver}
  - {token: soln, expands_to: solution}
  - {token: std, expands_to: standard}
  - {token: susp, expands_to: suspension}
  - {token: syr, expands_to: syrup}
  - {token: tab, expands_to: tablet}
  - {token: tabs, expands_to: tablet}
  - {token: upg, expands_to: upgrade}
  - {token: upgr, expands_to: upgrade}
  - {token: ver, expands_to: version}
  - {token: vol, expands_to: volume}
  - {token: wht, expands_to: white}
  - {token: win, expands_to: windows}
generic_tokens:
  - box
  - edition
  - item
  - model
  - new
  - pack
  - product
  - series
  - software
  - version
filler_tokens:
  - and
  - by
  - co
  - corp
  - corporation
  - for
  - in
  - inc
  - llc
  - ltd
  - of
  - the
  - with
spelling_variants:
  - {token: ampoules, same_as: ampoule}
  - {token: capsules, same_as: capsule}
  - {token: color, same_as: colour}
  - {token: gray, same_as: grey}
  - {token: macintosh, same_as: mac}
  - {token: tablets, same_as: tablet}
  - {token: television, same_as: tv}
  - {token: vials, same_as: vial}
qualifiers:
  - {token: ii, kind: numeral, means: '2'}
  - {token: iii, kind: numeral, means: '3'}
  - {token: iv, kind: numeral, means: '4'}
  - {token: ix, kind: numeral, means: '9'}
  - {token: vi, kind: numeral, means: '6'}
  - {token: vii, kind: numeral, means: '7'}
  - {token: viii, kind: numeral, means: '8'}
area_words: []
area_aliases: []
distinct_areas: []
