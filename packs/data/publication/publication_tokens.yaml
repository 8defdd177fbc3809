# Short forms in the names of journals and conferences, and the small words of titles.
abbreviations:
  - {token: acad, expands_to: academy}
  - {token: am, expands_to: american}
  - {token: ann, expands_to: annals}
  - {token: assoc, expands_to: association}
  - {token: bull, expands_to: bulletin}
  - {token: clin, expands_to: clinical}
  - {token: comput, expands_to: computer}
  - {token: conf, expands_to: conference}
  - {token: dis, expands_to: diseases}
  - {token: eng, expands_to: engineering}
  - {token: epidemiol, expands_to: epidemiology}
  - {token: eur, expands_to: european}
  - {token: int, expands_to: international}
  - {token: intl, expands_to: international}
  - {token: med, expands_to: medicine}
  - {token: natl, expands_to: national}
  - {token: proc, expands_to: proceedings}
  - {token: res, expands_to: research}
  - {token: rev, expands_to: review}
  - {token: sci, expands_to: science}
  - {token: soc, expands_to: society}
  - {token: symp, expands_to: symposium}
  - {token: syst, expands_to: systems}
  - {token: trans, expands_to: transactions}
  - {token: trop, expands_to: tropical}
  - {token: vol, expands_to: volume}
generic_tokens:
  - abstract
  - annual
  - conference
  - international
  - journal
  - proceedings
  - symposium
  - transactions
  - workshop
filler_tokens:
  - a
  - al
  - an
  - and
  - at
  - by
  - et
  - for
  - from
  - in
  - of
  - 'on'
  - the
  - to
  - with
spelling_variants:
  - {token: behavior, same_as: behaviour}
  - {token: modeling, same_as: modelling}
  - {token: optimization, same_as: optimisation}
  - {token: pediatric, same_as: paediatric}
  - {token: randomized, same_as: randomised}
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
