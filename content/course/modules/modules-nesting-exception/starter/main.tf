module "cluster" {
  source = "./modules/cluster"

  cidr       = "10.20.0.0/16"
  node_count = 3
}
