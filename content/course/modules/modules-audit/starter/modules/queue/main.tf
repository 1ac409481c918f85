resource "random_id" "queue" {
  prefix      = "${var.name}-"
  byte_length = 4
}

resource "local_file" "retry_policy" {
  filename = "out/${random_id.queue.hex}.policy"
  content  = "try 5 times, then keep the message for 14 days\n"
}
