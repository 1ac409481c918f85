resource "random_id" "queue" {
  prefix      = "${var.name}-"
  byte_length = 4
}

resource "local_file" "policy" {
  filename = "out/${var.name}-policy.txt"
  content  = "Only the warehouse may read ${random_id.queue.hex}\n"
}
