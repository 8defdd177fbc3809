viewer: [packs, pack, pack-version, pack-history, pack-diff, pack-use, download-pack]
admin: [copy-pack, edit-pack, import-pack, import-pack-version, move-to-pack, revert-pack]
