viewer: [find, find-receipt]
