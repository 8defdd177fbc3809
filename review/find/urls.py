from django.urls import path

from review.find import views

urlpatterns = [
    path("find/", views.page, name="find"),
    path("find/receipt/", views.receipt, name="find-receipt"),
]
