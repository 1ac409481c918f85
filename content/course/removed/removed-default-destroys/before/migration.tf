resource "local_file" "cache" {
  filename = "out/cache.bin"
  content  = "cached lookups for batch ${random_id.batch.hex}\n"
}

resource "local_file" "ledger" {
  filename = "out/ledger.csv"
  content  = "batch,amount\n${random_id.batch.hex},1250.00\n"
}
