from django import forms
from django.contrib.auth.forms import BaseUserCreationForm

from arche_site.accounts.models import User


class FirstAdminForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


class NewPersonForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username", "role"]


class AccessForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["role", "is_active"]
