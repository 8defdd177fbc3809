from django.contrib.auth.forms import UsernameField
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from arche_site.accounts.models import User


def counted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Whose wrong password it is. Every spelling that reaches an account counts against that account.

    It is hashed, because a name that is nobody's is often a password.
    """
    typed = UsernameField().to_python((credentials or request.POST).get("username")) or ""
    person = User.objects.named(typed.replace("\0", ""))
    return salted_hmac(__name__, (person.username if person else typed).upper(), algorithm="sha256").hexdigest()
