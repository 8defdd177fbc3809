from django.urls import include, path

from review.receipts.issuing import of_pair, of_verdict
from review.receipts.views import checks, keys, receipts, runs

of_receipts = [
    path("", checks.index, name="receipts"),
    path("signed/<id:pk>/", checks.download, name="download-signed"),
    path("decisions/<id:pk>/", receipts.show, {"of": of_pair}, name="decision-receipt"),
    path("decisions/<id:pk>/file/", receipts.download, {"of": of_pair}, name="download-decision"),
    path("decisions/<id:pk>/sign/", receipts.sign, {"of": of_pair}, name="sign-decision"),
    path("verdicts/<id:pk>/", receipts.show, {"of": of_verdict}, name="verdict-receipt"),
    path("verdicts/<id:pk>/file/", receipts.download, {"of": of_verdict}, name="download-verdict"),
    path("verdicts/<id:pk>/sign/", receipts.sign, {"of": of_verdict}, name="sign-verdict"),
    path("keys/", keys.index, name="keys"),
    path("keys/rotate/", keys.rotate, name="rotate-key"),
    path("keys/<id:pk>/revoke/", keys.revoke, name="revoke-key"),
]

urlpatterns = [
    path("receipts/", include(of_receipts)),
    path("reconciliations/<id:pk>/replay/", runs.start_replay, name="start-replay"),
    path("reconciliations/<id:pk>/sign/", runs.sign_crosswalk, name="sign-crosswalk"),
    path("replays/<id:pk>/", runs.replay, name="replay"),
    path("signings/<id:pk>/", runs.signing, name="signing"),
    path(".well-known/arche-keys.json", keys.published, name="published-keys"),
]
