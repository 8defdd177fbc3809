from django.urls import include, path

from review.scorers import views

of_a_reconciliation = [
    path("", views.page, name="scorer"),
    path("train/", views.train, name="train-scorer"),
    path("trainings/<id:training_id>/", views.page, name="training"),
    path("trainings/<id:training_id>/progress/", views.progress, name="training-progress"),
    path("trainings/<id:training_id>/cancel/", views.cancel, name="cancel-training"),
    path("trainings/<id:training_id>/activate/", views.activate, name="activate-scorer"),
    path("versions/<id:number>/restore/", views.restore, name="restore-scorer"),
    path("versions/<id:number>/file/", views.download, name="download-scorer"),
]

urlpatterns = [path("reconciliations/<id:pk>/scorer/", include(of_a_reconciliation))]
