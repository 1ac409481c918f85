variable "queues" {
  default = ["mail", "sms", "push"]
}

resource "local_file" "queue" {
  count    = length(var.queues)
  filename = "out/${var.queues[count.index]}.queue"
  content  = "No messages\n"
}
