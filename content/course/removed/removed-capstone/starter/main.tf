resource "random_id" "batch" {
  byte_length = 4
}

# See NOTES.md: these are out of state already, so the block can just go.
resource "local_file" "report" {
  for_each = toset(["q1", "q2"])

  filename = "out/report-${each.key}.txt"
  content  = "Report for ${each.key}, batch ${random_id.batch.hex}\n"
}

resource "local_file" "cache" {
  filename = "out/cache.bin"
  content  = "cached lookups for batch ${random_id.batch.hex}\n"
}

resource "local_file" "bin" {
  for_each = var.bins

  filename = "out/bin-${each.key}.txt"
  content  = "Stock in bin ${each.key}, batch ${random_id.batch.hex}\n"
}

resource "local_file" "draft" {
  filename = "out/draft.txt"
  content  = "Draft contract, batch ${random_id.batch.hex}\n"
}
