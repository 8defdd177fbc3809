viewer: [sources, list, list-progress, list-report]
admin: [upload, preview, withdraw-list, restore-list, restrict-columns, read-again, delete-source]
