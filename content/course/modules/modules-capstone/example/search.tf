module "search" {
  source = "./modules/search"
}
