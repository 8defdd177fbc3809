from django.urls import path

from matching import views

urlpatterns = [
    path("lists/", views.sources, name="sources"),
    path("lists/upload/", views.upload, name="upload"),
    path("lists/upload/<id:pk>/", views.preview_upload, name="preview"),
    path("lists/<id:pk>/", views.record_list, name="list"),
    path("lists/<id:pk>/progress/", views.list_progress, name="list-progress"),
    path("lists/<id:pk>/report/", views.list_report, name="list-report"),
    path("lists/<id:pk>/restrict/", views.restrict_columns, name="restrict-columns"),
    path("lists/<id:pk>/again/", views.read_again, name="read-again"),
    path("lists/<id:pk>/withdraw/", views.withdraw_list, name="withdraw-list"),
    path("lists/<id:pk>/restore/", views.restore_list, name="restore-list"),
]
