module "queue" {
  source = "../queue"

  name = "sales"
}

resource "random_id" "service" {
  prefix      = "${var.name}-"
  byte_length = 4
}

resource "local_file" "settings" {
  filename = "out/${random_id.service.hex}.conf"
  content  = "take sales from ${module.queue.id}\n"
}
