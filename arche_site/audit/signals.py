"""The events that follow from a saved row or a sign-in, whichever page or command caused them."""

from typing import Any

from django.contrib.auth.signals import user_logged_in, user_login_failed
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from arche_site.accounts.models import User, password_link_given
from arche_site.audit.log import record


@receiver(post_save, sender="matching.Upload")
def _upload(instance: Any, created: bool, **_: Any) -> None:
    if created:
        record("File uploaded", instance.filename)


@receiver(post_save, sender="matching.RecordList")
def _list(instance: Any, created: bool, **_: Any) -> None:
    if created:
        record("List added", f"{instance} to {instance.source}", instance.created_by)


@receiver(post_save, sender="review.Export")
def _export(instance: Any, created: bool, **_: Any) -> None:
    if created:
        record("Export requested", f"{instance}, of {instance.reconciliation}", instance.created_by)


@receiver(post_save, sender="review.Batch")
def _import(instance: Any, created: bool, **_: Any) -> None:
    if created and instance.origin == "imported" and not instance.undoes_id:
        record("Crosswalk uploaded", f"{instance}, for {instance.reconciliation}", instance.created_by)


@receiver(post_save, sender="packs.LexiconVersion")
def _lexicon(instance: Any, created: bool, **_: Any) -> None:
    if created and instance.author:
        record("Lexicon changed", f"{instance}: {instance.message}", instance.author)


def _access(person: User) -> str:
    return person.get_role_display().lower() + ("" if person.is_active else " who may not sign in")


@receiver(pre_save, sender=User)
def _person(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    if update_fields:  # Django itself, as it notes a sign-in or strengthens a hash
        return
    before = User.objects.filter(pk=instance.pk).first()
    if before is None:
        record("Person added", f"{instance}, as {_access(instance)}")
        return
    if _access(before) != _access(instance):
        record("Access changed", f"{instance}, from {_access(before)} to {_access(instance)}")
    if before.password != instance.password:
        record("Password set", instance)


@receiver(password_link_given)
def _link(person: User, **_: Any) -> None:
    record("Password link given", person)


@receiver(user_logged_in)
def _signed_in(user: User, **_: Any) -> None:
    record("Signed in", by=user)


@receiver(user_login_failed)
def _refused(credentials: dict[str, str], request: Any = None, **_: Any) -> None:
    """A name that is nobody's is not kept: it is often a password, typed in the wrong box."""
    # Tries during a lock-out cost the sender nothing, and could fill the log.
    if not getattr(request, "axes_locked_out", False):
        record("Sign-in failed", User.objects.named(credentials.get("username", "")) or "an unknown name")
