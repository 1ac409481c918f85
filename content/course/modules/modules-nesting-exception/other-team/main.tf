module "cluster" {
  source     = "./modules/cluster"
  network_id = "net-theirs"
}
