# A site on a Redis that runs elsewhere. Its pods wait for this Secret:
#   kubectl -n boardroom create secret generic boardroom-redis --from-literal=url=rediss://…
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: boardroom

resources:
  - ../../base
  - network.yaml

components:
  # - ../../components/gateway-api
  # - ../../components/ingress
  # - ../../components/keda
  # - ../../components/loadtest

images:
  - name: boardroom
    newName: boardroom
    newTag: 0.1.0

patches:
  - path: redis-url.yaml
    target: { kind: Deployment }
