public: [sign-in, first-admin, set-password]
viewer: [sign-out, change-password]
admin: [people, change-access, password-link, audit-log]
