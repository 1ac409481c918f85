resource "random_id" "batch" {
  byte_length = 4
}

resource "local_file" "shard" {
  for_each = toset(["eu", "us", "ap"])

  filename = "out/shard-${each.key}.txt"
  content  = "Customers in ${each.key}, batch ${random_id.batch.hex}\n"
}

resource "local_file" "snapshot" {
  for_each = toset(["daily", "weekly"])

  filename = "out/snapshot-${each.key}.txt"
  content  = "The ${each.key} snapshot of batch ${random_id.batch.hex}\n"
}
