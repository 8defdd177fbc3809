from django.urls import path

from review.packs import editing, views

urlpatterns = [
    path("", views.index, name="packs"),
    path("import/", editing.import_new, name="import-pack"),
    path("<id:pk>/", views.show, name="pack"),
    path("<id:pk>/edit/", editing.edit, name="edit-pack"),
    path("<id:pk>/import/", editing.import_version, name="import-pack-version"),
    path("<id:pk>/use/", views.used_by, name="pack-use"),
    path("<id:pk>/use/move/", views.move, name="move-to-pack"),
    path("<id:pk>/diff/", views.diff, name="pack-diff"),
    path("<id:pk>/versions/", views.history, name="pack-history"),
    path("<id:pk>/versions/<id:number>/", views.show, name="pack-version"),
    path("<id:pk>/versions/<id:number>/copy/", editing.copy, name="copy-pack"),
    path("<id:pk>/versions/<id:number>/download/", views.download, name="download-pack"),
    path("<id:pk>/versions/<id:number>/revert/", views.revert, name="revert-pack"),
]
