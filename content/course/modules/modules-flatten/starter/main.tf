module "cluster" {
  source = "./modules/cluster"

  name = "shop"
  cidr = "10.20.0.0/16"
}
