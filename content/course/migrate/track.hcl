title   = "Move things without destroying them"
summary = "Rename objects, import them, and move them from one state to another."

labs = [
  "migrate-rename",
  "migrate-count-to-for-each",
  "migrate-adopt",
]
