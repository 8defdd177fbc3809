viewer: [scorer, training, training-progress]
analyst: [train-scorer, cancel-training, activate-scorer, restore-scorer, download-scorer]
