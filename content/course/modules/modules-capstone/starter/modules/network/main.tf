resource "random_id" "network" {
  prefix      = "net-"
  byte_length = 4
  keepers     = { cidr = var.cidr }
}

resource "local_file" "routes" {
  filename = "out/${random_id.network.hex}.routes"
  content  = "${var.cidr} local\n"
}
