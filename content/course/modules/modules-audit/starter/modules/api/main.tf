resource "random_id" "service" {
  prefix      = "api-"
  byte_length = 4
}

resource "local_file" "settings" {
  filename = "out/${random_id.service.hex}.conf"
  content  = "send sales to ${var.queue_id}\n"
}

module "alarms" {
  source = "./modules/alarms"

  service_id = random_id.service.hex
}
