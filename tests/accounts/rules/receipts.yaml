public: [published-keys]
viewer: [receipts, decision-receipt, download-decision, verdict-receipt, download-verdict, keys, replay]
analyst: [download-signed, sign-decision, sign-verdict, start-replay, sign-crosswalk, signing]
admin: [rotate-key, revoke-key]
