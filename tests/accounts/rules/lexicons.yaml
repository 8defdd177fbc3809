viewer: [lexicon, lexicon-entry, entry-effect, lexicon-suggestions, lexicon-areas, lexicon-study, suggestion-pairs,
  lexicon-word, lexicon-compare, lexicon-history, lexicon-diff, lexicon-version, export-lexicon, lexicon-release,
  lexicons]
analyst: [save-entry, remove-entry, lexicon-draft, drop-edit, keep-edit, publish-draft, dismiss-suggestion, restore-suggestion,
  revert-lexicon, fork-lexicon, import-lexicon, confirm-import, accept-release, choose-lexicon, rerun-with-lexicon]
