import gzip
import json
from typing import Annotated, Any, Literal

from django.utils.datastructures import MultiValueDict
from ninja import File, UploadedFile
from pydantic import BaseModel, ConfigDict

from arche_site.accounts.access import Request
from arche_site.accounts.models import Role
from matching.receipts.signatures import key_set
from review.api.errors import conflicts, require_valid
from review.api.operations import Operations
from review.api.reading import require_known
from review.api.schemas import about
from review.receipts.issuing import Issuer, of_pair, of_verdict
from review.receipts.keys import public_keys

operation = Operations("Receipts")


class Receipt(BaseModel):
    """Saved as it is, it is a file that `arche-site verify` reads. It has a `signature` once it is signed."""

    model_config = ConfigDict(extra="allow")

    format: str = about("Which says what else it has, such as `decision_id`, the evidence and the pins.")


class Finding(BaseModel):
    line: int
    fault: str = about("`bad_signature`, `wrong_id`, `does_not_follow`, `untrusted_key` or `unsigned`.")
    title: str
    cause: str


class Check(BaseModel):
    sound: bool = about("Each receipt is signed by a trusted key, has its true id, and follows from its evidence.")
    receipts: int
    faults: dict[str, int] = about("How many receipts have each fault.")
    findings: list[Finding] = about("The first of each fault.")
    signers: dict[str, int] = about("How many sound receipts each key signed.")


class PublicKey(BaseModel):
    kid: str
    kty: str
    crv: str
    use: str
    x: str
    status: Literal["current", "retired", "revoked"]


class KeySet(BaseModel):
    keys: list[PublicKey] = about("A JSON Web Key Set, the newest first.")


def _receipt(request: Request, of: Issuer, pk: int, *, sign: bool = False) -> Receipt:
    from review.receipts import signing

    with conflicts():
        issued = of(pk, request.user)
        signed = (
            signing.sign(issued.receipt, issued.title, request.user) if sign else signing.signed_copy(issued.receipt)
        )
    return Receipt(**json.loads(gzip.decompress(signed.data)) if signed else issued.receipt)


@operation("GET /pairs/{id:pair_id}/receipt")
def get_decision_receipt(request: Request, pair_id: int) -> Receipt:
    """The receipt of the engine's decision on a pair. If it weighs restricted columns, it is for analysts."""
    return _receipt(request, of_pair, pair_id)


@operation("POST /pairs/{id:pair_id}/receipt/sign", Role.ANALYST)
def sign_decision_receipt(request: Request, pair_id: int) -> Receipt:
    """Sign it with the installation's key, and keep it. Asking again gives the same signature."""
    return _receipt(request, of_pair, pair_id, sign=True)


@operation("GET /verdicts/{id:verdict_id}/receipt")
def get_verdict_receipt(request: Request, verdict_id: int) -> Receipt:
    """The receipt of a verdict that is in force."""
    return _receipt(request, of_verdict, verdict_id)


@operation("POST /verdicts/{id:verdict_id}/receipt/sign", Role.ANALYST)
def sign_verdict_receipt(request: Request, verdict_id: int) -> Receipt:
    """Sign it with the installation's key, and keep it. Asking again gives the same signature."""
    return _receipt(request, of_verdict, verdict_id, sign=True)


@operation("POST /receipts/verify")
def verify_receipts(
    request: Request,
    file: Annotated[UploadedFile, File(description="One receipt, or one a line.")],
    trusted: Annotated[UploadedFile | None, File(description="Public keys, in place of this installation's.")] = None,
) -> Check:
    """Check a file of receipts, sent as a multipart form."""
    from review.receipts.forms import CheckForm

    require_known(request, ["file", "trusted"])
    form = CheckForm({}, MultiValueDict({"file": [file], "keys": [trusted] if trusted else []}))
    require_valid(form)
    assert form.outcome
    findings: list[Any] = [
        {"line": line, "fault": fault.name.lower(), "title": fault.title, "cause": cause}
        for line, fault, cause in form.outcome.findings
    ]
    return Check(
        sound=form.outcome.gravest is None,
        receipts=form.outcome.total,
        faults={fault.name.lower(): count for fault, count in form.outcome.tally},
        findings=findings,
        signers=form.outcome.signers,
    )


@operation("GET /keys")
def get_public_keys(request: Request) -> KeySet:
    """The keys that this installation's signatures are checked with."""
    return KeySet(**key_set(public_keys()))
