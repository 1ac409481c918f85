module "network" {
  source = "../network"

  cidr = var.cidr
}

resource "random_id" "cluster" {
  prefix      = "${var.name}-"
  byte_length = 4
  keepers     = { network = module.network.id }
}

resource "local_file" "config" {
  filename = "out/cluster.txt"
  content  = "${random_id.cluster.hex} on ${module.network.id}\n"
}
