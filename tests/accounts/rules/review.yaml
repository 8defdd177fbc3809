viewer: [reconciliation, queue, prepare-next, case, look-up, verdicts, browse, dashboard, compare-runs, comparison,
  team, batch, audits, audit, exports, export, download-export, crosswalk, entities, entity-of, entity, home, run-progress,
  work-progress]
analyst: [run-again, give-verdict, undo-verdict, assign, bulk, import-crosswalk, confirm-batch, undo-batch, new-audit,
  judge-audit, undo-audit-answer, preferences, split-entity, merge-entities, new-reconciliation, cancel-run]
