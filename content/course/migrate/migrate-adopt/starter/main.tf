resource "random_id" "network" {
  prefix      = "net-"
  byte_length = 4
}

resource "local_file" "routes" {
  filename = "out/routes.txt"
  content  = "${random_id.network.hex} 10.20.0.0/16 local\n"
}
