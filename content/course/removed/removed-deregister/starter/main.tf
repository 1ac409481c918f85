resource "random_id" "batch" {
  byte_length = 4
}

resource "local_file" "node" {
  filename = "out/node.txt"
  content  = "Worker node of batch ${random_id.batch.hex}\n"
}

resource "local_file" "gateway" {
  filename = "out/gateway.txt"
  content  = "Gateway of batch ${random_id.batch.hex}\n"
}
