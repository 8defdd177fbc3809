from django.urls import include, path

from review.views import queue, reconciliations, results

of_a_reconciliation = [
    path("", reconciliations.detail, name="reconciliation"),
    path("run/", reconciliations.run_again, name="run-again"),
    path("queue/", queue.queue, name="queue"),
    path("queue/after/<id:after>/", queue.queue, name="queue"),
    path("cases/<id:subject>/", queue.case, name="case"),
    path("cases/<id:subject>/verdict/", queue.give, name="give-verdict"),
    path("verdicts/<id:verdict_id>/undo/", queue.undo, name="undo-verdict"),
    path("records/<slug:side>/<slug:state>/", results.browse, name="browse"),
    path("crosswalk.csv", results.download_crosswalk, name="crosswalk"),
]

urlpatterns = [
    path("", reconciliations.home, name="home"),
    path("reconciliations/new/", reconciliations.new, name="new-reconciliation"),
    path("reconciliations/<id:pk>/", include(of_a_reconciliation)),
    path("runs/<id:pk>/progress/", reconciliations.progress, name="run-progress"),
    path("runs/<id:pk>/cancel/", reconciliations.cancel, name="cancel-run"),
]
