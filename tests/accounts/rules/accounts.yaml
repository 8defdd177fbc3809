public: [sign-in, first-admin, set-password, health]
viewer: [sign-out, change-password]
admin: [people, change-access, password-link, audit-log]
