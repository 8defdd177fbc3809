public: [openapi, reconciliation-services]
token: [api]
viewer: [tokens, revoke-token, api-reference, record]
