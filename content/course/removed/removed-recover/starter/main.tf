resource "random_id" "batch" {
  byte_length = 4
}

# Every client signs its requests with this token. A new one locks them out.
resource "random_id" "token" {
  byte_length = 16
}

resource "local_file" "index" {
  filename = "out/index.txt"
  content  = "Index of batch ${random_id.batch.hex}\n"
}
