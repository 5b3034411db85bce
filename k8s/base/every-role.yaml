# What the three Deployments share. None has `replicas`, since that is its autoscaler's to set.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-role
spec:
  minReadySeconds: 5
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      # Service links would add variables that start with BOARDROOM_.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: boardroom
          image: boardroom
          envFrom:
            - configMapRef: { name: boardroom }
          env:
            - name: BOARDROOM_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: { name: boardroom-admin, key: token, optional: true }
          ports:
            - { name: admin, containerPort: 9090 }
          livenessProbe:
            httpGet: { path: /healthz, port: admin }
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            periodSeconds: 3
            timeoutSeconds: 3
            # Longer than a Redis failover, which would otherwise take every gateway out of service.
            failureThreshold: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
