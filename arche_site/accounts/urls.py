from django.contrib.auth.views import LogoutView, PasswordResetConfirmView
from django.urls import path, reverse_lazy

from arche_site.accounts import views

set_password = PasswordResetConfirmView.as_view(
    template_name="accounts/set_password.html",
    post_reset_login=True,
    post_reset_login_backend=views.BACKEND,
    success_url=reverse_lazy("home"),
)

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<token>/", views.first_admin, name="first-admin"),
    path("password/", views.ChangePassword.as_view(), name="change-password"),
    path("password/<uidb64>/<token>/", set_password, name="set-password"),
    path("people/", views.people, name="people"),
    path("people/<id:pk>/access/", views.change_access, name="change-access"),
    path("people/<id:pk>/link/", views.password_link, name="password-link"),
]
