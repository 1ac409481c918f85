resource "random_id" "batch" {
  byte_length = 4
}

resource "local_file" "bin" {
  for_each = var.bins

  filename = "out/bin-${each.key}.txt"
  content  = "Stock in bin ${each.key}, batch ${random_id.batch.hex}\n"
}
