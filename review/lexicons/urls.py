from django.urls import include, path

from review.lexicons.views import drafts, entries, files, runs, studies, versions, words

of_a_lexicon = [
    path("", entries.browse, name="lexicon"),
    path("entry/", entries.show, name="lexicon-entry"),
    path("entry/effect/", entries.effect, name="entry-effect"),
    path("entry/save/", entries.save, name="save-entry"),
    path("entry/remove/", entries.remove, name="remove-entry"),
    path("draft/", drafts.show, name="lexicon-draft"),
    path("draft/drop/", drafts.drop, name="drop-edit"),
    path("draft/keep/", drafts.keep, name="keep-edit"),
    path("draft/publish/", drafts.publish, name="publish-draft"),
    path("suggestions/", studies.suggestions, name="lexicon-suggestions"),
    path("suggestions/dismiss/", studies.dismiss, name="dismiss-suggestion"),
    path("suggestions/restore/", studies.restore, name="restore-suggestion"),
    path("areas/", studies.learned_areas, name="lexicon-areas"),
    path("studies/<id:study_id>/", studies.show, name="lexicon-study"),
    path("studies/<id:study_id>/suggestions/<id:number>/", studies.pairs, name="suggestion-pairs"),
    path("word/", words.word, name="lexicon-word"),
    path("compare/", words.compare, name="lexicon-compare"),
    path("versions/", versions.history, name="lexicon-history"),
    path("diff/", versions.diff, name="lexicon-diff"),
    path("versions/<id:number>/", versions.show, name="lexicon-version"),
    path("versions/<id:number>/revert/", versions.revert, name="revert-lexicon"),
    path("versions/<id:number>/fork/", versions.fork, name="fork-lexicon"),
    path("versions/<id:number>/export/", files.export, name="export-lexicon"),
    path("import/", files.upload, name="import-lexicon"),
    path("import/confirm/", files.confirm, name="confirm-import"),
    path("release/", files.release, name="lexicon-release"),
    path("release/accept/", files.accept_release, name="accept-release"),
]

urlpatterns = [
    path("lexicons/", versions.index, name="lexicons"),
    path("lexicons/<id:pk>/", include(of_a_lexicon)),
    path("reconciliations/<id:pk>/lexicon/", runs.choose, name="choose-lexicon"),
    path("reconciliations/<id:pk>/lexicon/run/", runs.rerun, name="rerun-with-lexicon"),
]
