from django.urls import include, path

from review.lookup import screened
from review.views import audits, batches, entities, exports, queue, reconciliations, results, sources, team

of_a_reconciliation = [
    path("", reconciliations.detail, name="reconciliation"),
    path("run/", reconciliations.run_again, name="run-again"),
    path("queue/", screened(queue.queue), name="queue"),
    path("queue/after/<id:after>/", screened(queue.queue), name="queue"),
    path("queue/after/<id:after>/prepare/", queue.prepare_next, name="prepare-next"),
    path("cases/<id:subject>/", screened(queue.case), name="case"),
    path("cases/<id:subject>/search/", screened(queue.look_up), name="look-up"),
    path("cases/<id:subject>/verdict/", queue.give, name="give-verdict"),
    path("verdicts/", results.log, name="verdicts"),
    path("verdicts/<id:verdict_id>/undo/", queue.undo, name="undo-verdict"),
    path("records/<slug:side>/<slug:state>/", screened(results.browse), name="browse"),
    path("dashboard/", screened(results.dashboard), name="dashboard"),
    path("comparisons/", results.compare, name="compare-runs"),
    path("comparisons/<id:comparison_id>/", results.comparison, name="comparison"),
    path("team/", screened(team.areas), name="team"),
    path("team/assign/", team.assign, name="assign"),
    path("batches/bulk/", batches.bulk, name="bulk"),
    path("batches/import/", batches.import_crosswalk, name="import-crosswalk"),
    path("batches/<id:batch_id>/", batches.detail, name="batch"),
    path("batches/<id:batch_id>/confirm/", batches.confirm, name="confirm-batch"),
    path("batches/<id:batch_id>/undo/", batches.undo, name="undo-batch"),
    path("audits/", audits.index, name="audits"),
    path("audits/new/", audits.new, name="new-audit"),
    path("audits/<id:audit_id>/", audits.detail, name="audit"),
    path("audits/<id:audit_id>/judge/", audits.judge, name="judge-audit"),
    path("audits/<id:audit_id>/undo/", audits.take_back, name="undo-audit-answer"),
    path("exports/", exports.index, name="exports"),
    path("exports/<id:export_id>/", exports.detail, name="export"),
    path("exports/<id:export_id>/file/", exports.download, name="download-export"),
    path("crosswalk.csv", exports.crosswalk, name="crosswalk"),
]

of_entities = [
    path("", screened(entities.index), name="entities"),
    path("preferences/", entities.preferences, name="preferences"),
    path("of/<id:subject>/", entities.of_subject, name="entity-of"),
    path("<id:pk>/", screened(entities.detail), name="entity"),
    path("<id:pk>/split/", entities.split, name="split-entity"),
    path("<id:pk>/merge/<id:other>/", entities.merge, name="merge-entities"),
]

urlpatterns = [
    path("", reconciliations.home, name="home"),
    path("reconciliations/new/", reconciliations.new, name="new-reconciliation"),
    path("reconciliations/<id:pk>/", include(of_a_reconciliation)),
    path("sources/<id:pk>/delete/", sources.delete, name="delete-source"),
    path("packs/", include("review.packs.urls")),
    path("entities/", include(of_entities)),
    path("runs/<id:pk>/progress/", reconciliations.progress, name="run-progress"),
    path("runs/<id:pk>/cancel/", reconciliations.cancel, name="cancel-run"),
    path("work/<slug:kind>/<id:pk>/progress/", reconciliations.work_progress, name="work-progress"),
]
